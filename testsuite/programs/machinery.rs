// Overflow checks, `match` and the `!` of an integer are no decisions.
enum Mode { Off, On }

fn made_up(a: i32, b: i32, mode: Mode) -> i32 {
    let table = [1, 2, 3];
    let sum = a + b * 2 - table[a as usize]; // want none
    let flipped = !sum; // want none
    let weight = match mode { Mode::Off => 0, Mode::On => 1 }; // want none
    if a + b > 2 && b - a == 1 { flipped } else { weight } // want [a + b > 2] [b - a == 1]: TT
}
fn main() -> i32 {
    made_up(1, 2, Mode::On);
    made_up(1, 2, Mode::Off);
    0
}
