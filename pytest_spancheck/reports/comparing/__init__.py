"""Views of one comparison. Its HTML page is in `reports.html`."""
