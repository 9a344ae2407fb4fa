"""The browser client: its page, styles, scripts and words, and the table of ready answers made from them."""
