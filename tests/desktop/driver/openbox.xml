<?xml version="1.0" encoding="UTF-8"?>
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <theme><animateIconify>no</animateIconify></theme>
  <keyboard>
    <keybind key="A-F4"><action name="Close" /></keybind>
    <keybind key="A-F10"><action name="ToggleMaximize" /></keybind>
  </keyboard>
</openbox_config>
