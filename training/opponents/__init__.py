"""Players to measure the computer against, on the real rules. None of them needs torch."""
