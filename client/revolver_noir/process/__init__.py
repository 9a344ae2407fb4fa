"""What the operating system hands the program: its arguments, its streams and its signals."""
