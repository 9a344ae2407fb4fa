"""The line mode: no cursor movement, for screen readers and scripts."""
