"""The three algorithms, one to a file: `self_play`, `quick_judge` and `best_response`. They need torch."""
