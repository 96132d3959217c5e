"""Write solved.pdf, keys.pdf, report.html and summary.csv."""
