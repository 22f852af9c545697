warpup_test(export/heaviest-lesson SLOW TIMEOUT 3600 COMMAND bash tests/export/heaviest_lesson.sh)
