"""What a class does together, without widgets."""
