"""Running an installation: storage, backups, keys, health, metrics and logs."""
