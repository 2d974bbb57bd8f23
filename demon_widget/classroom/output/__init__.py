"""What marking, reports and tournaments all write: gradebooks, tables and pages."""
