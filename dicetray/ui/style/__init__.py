"""The look: themes, type, shapes and the colours of the sides."""
