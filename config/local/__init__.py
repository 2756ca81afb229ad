"""What `stillhere up` is made of: private PostgreSQL and Valkey servers, and a supervisor."""
