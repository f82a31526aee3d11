## Menus

title = <wave>Lantern Night</wave>
loading = Lighting the lamps
new-game = New game
your-name = Your name
quit = Quit
paused = Paused
resume = Resume
to-title = Leave for the title
save-title = { $name }, with { $items ->
        [0] an empty bag
        [one] one thing in the bag
       *[other] { $items } things in the bag
    }
ending-title = <wave>The festival begins</wave>
ending-text = Thanks to <b>{ $name }</b>, the great lantern burned until dawn.
the-end = The end

## The actions, for the settings screen and the touch controls

action-move_up = Up
action-move_down = Down
action-move_left = Left
action-move_right = Right
action-talk = Talk
action-bag = Bag
action-skip = Skip
action-pause = Pause

## The town

mai = Grandmother Mai
tam = Tam
binh = Old Binh
fox = The fox
talk-prompt = <button=talk> { $name }
skip-prompt = <button=skip> { action-skip }
hints = <button=bag> Bag   <button=pause> Menu
quest-lantern = Get a lantern from Old Binh.
quest-fox = Find the fox, over the bridge.
quest-home = Bring the flame to Grandmother Mai.

## The bag

tab-items = Items
tab-cards = Cards
empty-slot = Empty
bag-help = Drag a thing to move it, or pick it up with the X key or X on a pad.
item-cake = Rice cake
    .about = Eat it for { $power } health.
item-tea = Pot of tea
    .about = Still hot. Somebody is waiting for this.
item-lantern = Paper lantern
    .about = It can carry a flame.
item-flame = Festival flame
    .about = It belongs in the great lantern.

## The battle

card-spark = Spark
    .about = Deal <b>{ $power }</b> damage.
card-parasol = Parasol
    .about = Block the next <b>{ $power }</b> damage.
card-drum = Drum
    .about = Deal <b>{ $power }</b> damage.
health = <icon=heart> { $health }
guarded = <icon=heart> { $health }  <icon=parasol> { $guard }
fox-plans = { $count ->
        [one] The fox will bite once.
       *[other] The fox will bite { $count } times.
    }
eat-cake = Eat a cake ({ $count })
give-up = Give up
