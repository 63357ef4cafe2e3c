# Functions that drive the editor on a virtual display. The scripts beside this file source it.
# Positions are in pixels of the window's content, which is 1440x790 with the first-start layout.

TITLE_BAR=20
work=$(mktemp -d)
openbox 2>/dev/null &
manager=$!
editor=
trap 'kill $editor $manager 2>/dev/null; rm -rf "$work"' EXIT

# Opens the editor. An empty data folder gives it the first-start layout.
start_editor() {
  XDG_DATA_HOME=$work/data "$LAMPLIGHT" "$@" &
  editor=$!
  timeout 120 xdotool search --sync --onlyvisible --name Lamplight >/dev/null
  sleep 3
  park
  settle
}

# Waits until the editor has used no processor time for half a second, or 8 seconds at most.
settle() {
  local before after
  for _ in {1..16}; do
    before=$(cut -d' ' -f14,15 "/proc/$editor/stat")
    sleep 0.5
    after=$(cut -d' ' -f14,15 "/proc/$editor/stat")
    [ "$before" != "$after" ] || break
  done
}

point() { xdotool mousemove "$1" $(($2 + TITLE_BAR)) sleep 0.2; }

# click X Y [BUTTON]
click() {
  point "$1" "$2"
  xdotool click "${3:-1}"
  settle
}

# drag X Y X Y ...: holds the left button through all the points.
drag() {
  point "$1" "$2"
  xdotool mousedown 1 sleep 0.3
  while shift 2 && [ $# -gt 0 ]; do point "$1" "$2"; done
  xdotool sleep 0.3 mouseup 1
  settle
}

press() {
  xdotool key "$@"
  settle
}

# Types some text, and presses Enter. A blinking caret keeps the editor busy, so this sleeps instead of settling.
enter() {
  xdotool sleep 1.5 type "$1"
  sleep 1.5
  press Return
}

# Runs a command of the menus through Find Command.
run_command() {
  xdotool key ctrl+shift+p
  enter "$1"
}

# Types an hour into the Timeline.
set_hour() {
  point 462 691
  xdotool click 1
  enter "$1"
}

# Moves the cursor to an empty part of the toolbar, where it shows no tooltip and no brush.
park() { point 1300 40; }

# screenshot FILE [WxH+X+Y]: saves the window, or a part of it, in $IMAGES.
screenshot() {
  settle
  import -window root -crop "+0+$TITLE_BAR" +repage "$work/window.png"
  convert "$work/window.png" -crop "${2:-1440x790+0+0}" +repage "$work/part.png"
  scripts/screenshots/compress "$work/part.png" "$IMAGES/$1"
}
