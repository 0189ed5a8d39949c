"""The house-rule lab, which both ``HouseRules`` and the classroom's lesson show."""
