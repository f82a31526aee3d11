//! What a save holds of the stories: each one's log, and not its text.

use super::{Talk, begin, retell};
use crate::{Line, TalkContext, Variable, dialogue::Log};
use njin_app::{Context, SceneId, State, Systems};
use njin_core::Result;
use njin_data::{Loaded, StatePart, register_state_part};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub(super) fn setup(systems: &mut Systems) {
    register_state_part::<SavedTalk>(systems);
    systems.on_event(resume);
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum SavedConversation {
    Story(String, Vec<(String, Variable)>),
    Line(Line),
}

#[derive(Serialize, Deserialize)]
struct SavedTalk {
    stories: BTreeMap<String, Log>,
    now: Option<SavedConversation>,
}

impl StatePart for SavedTalk {
    const NAME: &str = "njin_Talk";

    fn capture(state: &State) -> Option<Self> {
        let talk = state.try_get::<Talk>()?;
        let now =
            (talk.now.as_ref()).filter(|now| [talk.bottom, SceneId::NONE].contains(&now.scene));
        let now = now.and_then(|now| match &now.story {
            Some(path) => Some(SavedConversation::Story(path.clone(), now.answered.clone())),
            None => now.line.as_deref().cloned().map(SavedConversation::Line),
        });
        let logs = talk.logs().into_iter();
        let stories: BTreeMap<_, _> = logs.map(|(path, log)| (path.into(), log.clone())).collect();
        (now.is_some() || !stories.is_empty()).then_some(Self { stories, now })
    }

    fn restore(self, state: &mut State) {
        let talk = state.get_mut::<Talk>();
        talk.reset();
        talk.loaded.extend(
            self.stories
                .into_iter()
                .map(|(path, log)| (path, log.into())),
        );
        talk.resumed = self.now;
    }

    fn restore_absent(state: &mut State) {
        state.get_mut::<Talk>().reset();
    }
}

fn resume(ctx: &mut Context, _: &Loaded) -> Result {
    let talk = ctx.state.get_mut::<Talk>();
    let told = match talk.resumed.take() {
        None => return Ok(()),
        Some(SavedConversation::Line(line)) => {
            begin(ctx, None);
            let now = ctx.state.get_mut::<Talk>().now.iter_mut();
            now.for_each(|now| now.line = Some(line.clone().into()));
            vec![(line, false)]
        }
        Some(SavedConversation::Story(path, answered)) => {
            // A later release of the game may have dropped the story, or the knot.
            let log = talk
                .loaded
                .get(&path)
                .cloned()
                .filter(|_| ctx.assets.exists(&path));
            let Some(log) = log else {
                return Ok(());
            };
            if ctx.dialogue(&path)?.log().knot != log.knot {
                return Ok(());
            }
            begin(ctx, Some(path.clone()));
            if let Some(now) = &mut ctx.state.get_mut::<Talk>().now {
                now.answered = answered;
            }
            retell(ctx, &path, &log)?
        }
    };
    let talk = ctx.state.get_mut::<Talk>();
    told.into_iter()
        .for_each(|(line, is_choice)| talk.remember(line.into(), is_choice));
    Ok(())
}
