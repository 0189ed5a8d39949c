"""The lab panels: widgets that ask for a guess and then show the answer."""
