"""The console client. It holds no rules: the server says what is legal, and why not."""
