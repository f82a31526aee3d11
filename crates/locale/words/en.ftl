# The engine's own words. A game changes or translates one by having a message with the same key.

njin-language = English
njin-ended = The game has ended.
njin-back = Back
njin-cancel = Cancel

## The settings screen

njin-settings = Settings
njin-volume = Volume
njin-music = Music
njin-effects = Effects
njin-fullscreen = Fullscreen
njin-choose-language = Language
njin-controls = Controls
njin-not-set = Not set
njin-pad = Pad
njin-reset = Reset
njin-reset-question = Reset all settings?
njin-press = Press a key or a button
njin-escape-cancels = Escape cancels
njin-settings-unsaved = Settings are not being saved
njin-settings-unread = Some settings could not be read

## The save and load screens

njin-save = Save
njin-load = Load
njin-slot = Slot { $number }
njin-slot-empty = Empty
njin-slot-damaged = This save is damaged
njin-overwrite-question = Replace this save?
njin-overwrite = Replace
njin-saved = The game has been saved.
njin-save-failed = The game could not be saved.
njin-load-failed = This save could not be loaded.
njin-minutes-ago =
    { $count ->
        [0] Just now
        [one] A minute ago
       *[other] { $count } minutes ago
    }
njin-hours-ago =
    { $count ->
        [one] An hour ago
       *[other] { $count } hours ago
    }
njin-days-ago =
    { $count ->
        [one] A day ago
       *[other] { $count } days ago
    }

## The dialogue box

njin-next = Next
njin-skip = Skip
njin-history = History

## The on-screen keyboard. Each line is a page, and spaces part its rows.

njin-keyboard =
    1234567890 qwertyuiop asdfghjkl' zxcvbnm,.-
    !?@#$%&*() +=/\_:;"<> àáâäãåæçèé êëíîïñóôöø úùûüßœ¿¡€£
njin-shift = Shift
njin-more-keys = More
njin-space = Space
njin-delete = Delete
njin-done = Done

## Keys and buttons. One that is not here is shown by its name, such as "Left Shift".

njin-button-None = Not set
njin-button-Touch = Tap
njin-button-Escape = Esc
njin-button-MouseLeft = Left click
njin-button-MouseRight = Right click
njin-button-MouseMiddle = Middle click
njin-button-PadSouth = A
njin-button-PadEast = B
njin-button-PadWest = X
njin-button-PadNorth = Y
njin-button-PadLeftShoulder = LB
njin-button-PadRightShoulder = RB
njin-button-PadLeftTrigger = LT
njin-button-PadRightTrigger = RT
njin-button-PadLeftThumb = LS
njin-button-PadRightThumb = RS
njin-button-PadSelect = Select
njin-button-PadStart = Start
njin-button-PadHome = Home
njin-button-PadDpadLeft = D-pad left
njin-button-PadDpadRight = D-pad right
njin-button-PadDpadUp = D-pad up
njin-button-PadDpadDown = D-pad down
njin-button-PadLeftStickLeft = Left stick left
njin-button-PadLeftStickRight = Left stick right
njin-button-PadLeftStickUp = Left stick up
njin-button-PadLeftStickDown = Left stick down
njin-button-PadRightStickLeft = Right stick left
njin-button-PadRightStickRight = Right stick right
njin-button-PadRightStickUp = Right stick up
njin-button-PadRightStickDown = Right stick down
