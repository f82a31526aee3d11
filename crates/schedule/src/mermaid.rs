use crate::{Host, Phase, Schedule, SystemInfo};

impl<C: Host> Schedule<C> {
    /// The resolved order as a [Mermaid](https://mermaid.js.org) flowchart: one box for each phase
    /// that has systems, and in it each system with its module and scenes.
    pub fn mermaid(&self) -> String {
        let mut chart = String::from("flowchart LR\n");
        let mut previous = None;
        for phase in Phase::ALL {
            if self.systems(phase).len() == 0 {
                continue;
            }
            chart += &format!("  subgraph {phase}\n    direction TB\n");
            for (index, system) in self.systems(phase).enumerate() {
                let arrow = match index.checked_sub(1) {
                    Some(before) => format!("{phase}{before} --> "),
                    None => String::new(),
                };
                chart += &format!("    {arrow}{phase}{index}[\"{}\"]\n", caption(system));
            }
            chart += "  end\n";
            if let Some(previous) = previous.replace(phase) {
                chart += &format!("  {previous} --> {phase}\n");
            }
        }
        chart
    }
}

fn caption(system: &SystemInfo) -> String {
    let mut caption = format!("{}<br>{}", escape(system.name()), escape(system.module()));
    let scenes: Vec<String> = system.scenes().map(escape).collect();
    if !scenes.is_empty() {
        caption += &format!(", in {}", scenes.join(" or "));
    }
    caption
}

/// Type names hold angle brackets, which Mermaid would read as HTML.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '"' | '#' | '&' | '<' | '>' | '`' | '\n' => {
                escaped += &format!("#{};", u32::from(character));
            }
            _ => escaped.push(character),
        }
    }
    escaped
}
