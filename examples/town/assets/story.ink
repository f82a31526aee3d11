// The English text. A `#line:` tag names the message that translates its line, in locales/vi/story.ftl.
// The functions are in story.rs.

EXTERNAL give(item, count)
EXTERNAL take(item)
EXTERNAL carries(item)
EXTERNAL learn(card)
EXTERNAL duel()
EXTERNAL finale()

VAR hero = ""
VAR cakes = 0

=== theft ===
Stop, thief! <shake>The flame!</shake> #speaker:mai #line:theft-1
<b>{hero}</b>, that fox has taken the flame of the great lantern. Without it there is no festival. #speaker:mai #line:theft-2
You will need a lantern to carry it home. Ask old Binh, up by the workshop. #speaker:mai #line:theft-3
-> END

=== mai ===
{ carries("flame"):
    You have it! Quick, {hero}, before the moon is high. #speaker:mai #line:mai-1
    ~ take("flame")
    ~ finale()
- else:
    The fox ran <i>east</i>, over the bridge. Go carefully. #speaker:mai #line:mai-2
}
-> END

=== tam ===
Hot tea! Rice cakes! What can I get you? #speaker:tam #line:tam-1
- (counter)
* [A pot of tea, please. #line:tam-ask-tea]
    ~ give("tea", 1)
    Here is your <icon=tea> tea. Binh never starts work without it. #speaker:tam #line:tam-2
    -> counter
* [Something to eat. #line:tam-ask-cake]
    ~ cakes = 2
    ~ give("cake", cakes)
    Take {cakes} <icon=cake> rice cakes. They mend most things. #speaker:tam #line:tam-3
    -> counter
+ [Goodbye. #line:goodbye]
    -> END

=== binh ===
{ carries("lantern"):
    Foxes hate the sound of a drum. Remember that. #speaker:binh #line:binh-1
    -> END
}
{ not carries("tea"):
    A lantern? At this hour? Not before I have had my tea. Tam sells it, down at the stall. #speaker:binh #line:binh-2
    -> END
}
~ take("tea")
<wave>Aaah.</wave> That is better. Now, paper, bamboo, a little glue... #speaker:binh #line:binh-3
~ give("lantern", 1)
~ learn("drum")
One <icon=lantern> lantern. Take my <color=\#ffc857>drum</color> card too. Press <button=bag> to see them. #speaker:binh #line:binh-4
-> END

=== fox ===
{ carries("flame"):
    Go on. I will watch the lanterns from here. #speaker:fox #line:fox-1
    -> END
}
{ not carries("lantern"):
    And how would you carry a flame? In your <i>hat</i>? #speaker:fox #line:fox-2
    -> END
}
It is cold on this side of the river. If you want the flame, win it from me at cards. #speaker:fox #line:fox-3
+ [Deal them. #line:fox-accept]
    ~ duel()
+ [Not yet. #line:fox-refuse]
- -> END

=== after_duel ===
{ carries("flame"):
    Well played. Take it home, {hero}. #speaker:fox #line:fox-4
- else:
    <wave>Hee hee!</wave> Rest a little, and try again. #speaker:fox #line:fox-5
}
-> END

=== festival ===
There. And look who has come to see it. #speaker:mai #line:festival-1
Is there room by the fire for one more? #speaker:fox #line:festival-2
-> END
