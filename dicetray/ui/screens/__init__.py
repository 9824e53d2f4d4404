"""The screens, one for each audience, and the parts that they are built from."""
