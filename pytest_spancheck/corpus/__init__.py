"""Reading documents, naming them, locating text and resolving anchors."""
