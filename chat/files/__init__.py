"""Encrypted files, such as attachments and archives, in a folder or an S3 bucket."""
