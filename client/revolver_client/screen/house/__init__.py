"""The mansion, drawn as a cutaway."""
