"""Running other people's code: loading it, seeding it, limiting it and catching what it prints."""
