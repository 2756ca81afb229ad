"""The set-up page: settings that an owner saves in the console, with no file to edit and no restart."""
