"""What happens in the browser: loading a page, and measuring it."""
