"""The renderer: a scene or a chart in, HTML or SVG out. Internal."""
