"""What any screen is made of: the window, a canvas, colours and hotkeys."""
