"""All of the poker maths, and no input or output."""
