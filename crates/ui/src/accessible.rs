//! Describes a panel to a screen reader.

use crate::node::{Kind, Node};
use crate::{Widgets, painter::Painter};
use njin_app::{Accessible, AccessibleRole};
use std::hash::{DefaultHasher, Hash, Hasher};

impl Widgets {
    /// `panel` tells this panel from every other.
    pub(crate) fn describe(&self, panel: u64, painter: &mut Painter, list: &mut Vec<Accessible>) {
        let mut text_of =
            |node: &Node| painter.plain(self.name_and_value(node)[0], painter.style(node));
        let mut inside_control = 0;
        for (index, node) in self.nodes[..self.nodes[0].end].iter().enumerate() {
            let shown = self.name_and_value(node)[1];
            let percent = |share: f32| format!("{:.0}%", share * 100.0);
            let (role, value) = match node.kind {
                _ if node.control.is_none()
                    && index < inside_control
                    && !node.look.is_announced =>
                {
                    continue;
                }
                Kind::Label | Kind::Heading if node.name.is_empty() => continue,
                Kind::Label if node.look.is_announced => {
                    (AccessibleRole::Announcement, String::new())
                }
                Kind::Label | Kind::Heading => (AccessibleRole::Label, String::new()),
                Kind::Bar(share) => (AccessibleRole::Progress, percent(share)),
                Kind::Toggle(on) | Kind::Tab(on) => (AccessibleRole::Toggle(on), String::new()),
                Kind::Slider(share) => (AccessibleRole::Slider, percent(share)),
                Kind::Choice => (AccessibleRole::Slider, shown.into()),
                Kind::Field { .. } => (AccessibleRole::TextField, shown.into()),
                _ if node.control.is_some() => (AccessibleRole::Button, shown.into()),
                _ => continue,
            };
            inside_control = inside_control.max(node.end);
            let Some(rect) = node.visible() else {
                continue;
            };
            let label = text_of(node);
            // A control with other words is another control, which the reader then announces.
            let mut id = DefaultHasher::new();
            (panel, node.control.map(|at| (at, &label)).ok_or(index)).hash(&mut id);
            let mut words: Vec<_> = self.nodes[index + 1..node.end]
                .iter()
                .filter(|it| !it.look.is_announced)
                .map(&mut text_of)
                .collect();
            words.push(self.text[node.tooltip.clone()].into());
            words.retain(|words| !words.is_empty() && *words != label);

            let item = list.push_mut(Accessible::new(id.finish(), role, label, rect));
            (item.value, item.description, item.enabled) = (value, words.join(". "), node.enabled);
            item.focused = self.shows_focus && node.control.is_some() && node.control == self.focus;
        }
    }
}
