#!/bin/sh
# Haz doble clic para jugar. / Double-click to play.
start=$(dirname -- "$0")/scripts/start
if [ -f "$start" ]; then
  sh "$start" "$@" && exit
else
  echo "Falta el resto del juego. Descomprime el ZIP entero y deja este archivo en su carpeta."
  echo "The rest of the game is missing. Extract the whole ZIP, and leave this file in its folder."
fi
printf '\nPulsa Intro para cerrar. / Press Return to close. '
read -r _
exit 1
