"""What a teacher does with a class's work: marking, reports and tournaments."""
