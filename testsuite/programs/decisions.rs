// Rust's decisions, with their text. gccrs has no standard library yet.
fn held(x: bool) -> bool { x }

fn chains(a: bool, b: bool, c: i32) -> i32 {
    let mut hit = 0;
    if (held(a) || held(b)) && c > 2 { hit += 1; } // want [held(a)] [held(b)] [c > 2]: FF- FTT T-F
    if !(a && !b) || c >= 3 { hit += 1; } // want [a] [b] [c >= 3]: F-- TFF
    hit
}
fn values(x: i32) -> bool {
    let ok = x >= 2 && x < 4; // want [x >= 2] [x < 4]: TT
    let size = if x > 4 { 0 } else if ok { 1 } else { x }; // want [x > 4]: F ; [ok]: T
    held(!held(ok)); // want [held(ok)]: T
    size < x // want [size < x]: T
}
fn loops(mut n: u32, go: bool) -> u32 {
    while n > 0 && go { n -= 1; } // want [n > 0] [go]: TT F-
    loop { // want none
        if n == 1 { break; } // want [n == 1]: F T
        n += 1;
    }
    n
}
struct Door { width: i32, open: bool }
impl Door {
    fn admits(&self, width: i32) -> bool {
        self.open /* || /* nested */ ) */ // want [self.open] [width <= self.width]: TF
            && width <= self.width
    }
}
fn main() -> i32 {
    chains(false, false, 0); chains(false, true, 3); chains(true, false, 0);
    values(3); loops(1, true);
    let door = Door { width: 1, open: true };
    door.admits(2);
    0
}
