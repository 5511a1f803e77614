parlab_lesson(dot)
