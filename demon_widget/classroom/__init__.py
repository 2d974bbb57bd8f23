"""What only a teacher runs. `demon_widget.course` loads each part when it is first used."""
