"""What every widget is built from: the panel, the surface and the rules form."""
