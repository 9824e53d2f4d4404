"""The painter that lights each die with OpenGL. All else in its scene is the plain painter's."""
