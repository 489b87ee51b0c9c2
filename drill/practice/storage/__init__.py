"""The history file: its schema, the check for damage, recovery and automatic backups."""
