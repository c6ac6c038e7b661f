"""What becomes of stored data: exports, deleting, backups and repairs."""
