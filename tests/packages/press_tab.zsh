# Starts a shell on a terminal, has it read SETUP, then types each line of the input with Tab and Ctrl-T after it.
# SETUP binds Ctrl-T to something that clears the line and prints <reported>.
# Usage: zsh -f press_tab.zsh SHELL SETUP
zmodload zsh/zpty
zpty shell $1
zpty -w shell ". ./$2; echo '<'ready'>'"
zpty -r shell screen '*<ready>*'
while read -r line; do
    zpty -wn shell "$line"$'\t\C-t'
    zpty -r shell screen '*<reported>*'
done
zpty -d shell
