"""What runs came to: figures, comparisons and data sets."""
