"""What programs/, benchmark/ and unit_tests/ share."""
