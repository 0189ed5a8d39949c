"""What Rage brings to each feature beyond the table. ``core.parts`` has their types."""
