"""People in the loop: labels, calibration and repair."""
