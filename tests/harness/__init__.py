"""What the script tests share, and the reader and runner of one-file shader tests."""
