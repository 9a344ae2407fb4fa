"""Words in and out, in English and Persian."""
