"""The painter that needs no GPU: everything is drawn with QPainter."""
