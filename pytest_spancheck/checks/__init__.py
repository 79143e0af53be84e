"""One pure function a check, and the assertions built on them."""
