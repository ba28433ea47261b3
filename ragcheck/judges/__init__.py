"""The engines that score answers."""
