warpup_test(export/heaviest-lesson SLOW TIMEOUT 3600 COMMAND bash tests/export/heaviest_lesson.sh)
# export/bundles and the tests of grade cover its parts.
warpup_test(export/platforms SLOW COMMAND bash tests/export/platforms.sh)
