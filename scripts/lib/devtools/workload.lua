-- Exercises Lua's compiler, virtual machine, collector and libraries, and checks the results.

local function fibonacci(n) return n < 2 and n or fibonacci(n - 1) + fibonacci(n - 2) end
assert(fibonacci(30) == 832040)

local composite, primes = {}, 0
for n = 2, 1000000 do
  if not composite[n] then
    primes = primes + 1
    for multiple = n * n, 1000000, n do composite[multiple] = true end
  end
end
assert(primes == 78498)

local numbers, state = {}, 1
for i = 1, 100000 do
  state = (state * 48271) % 0x7fffffff
  numbers[i] = state
end
table.sort(numbers, function(a, b) return a > b end)
for i = 2, #numbers do assert(numbers[i - 1] >= numbers[i]) end

local fields = {}
for i = 1, 50000 do fields[i] = string.format("key%d=%.2f", i, i / 4) end
local text, sum = table.concat(fields, ";"), 0
for _, value in text:gmatch("(%a+%d+)=([%d.]+)") do sum = sum + tonumber(value) end
assert(sum == 50000 * 50001 / 8)
assert(select(2, text:upper():gsub("KEY%d+", string.lower)) == 50000)

local function tree(depth) return depth == 0 and {} or { tree(depth - 1), tree(depth - 1) } end
local function size(node) return node[1] and 1 + size(node[1]) + size(node[2]) or 1 end
for _ = 1, 20 do assert(size(tree(13)) == (1 << 14) - 1) end

local Point = {}
Point.__add = function(a, b) return setmetatable({ x = a.x + b.x }, Point) end
local steps = coroutine.wrap(function()
  for _ = 1, 100000 do coroutine.yield(setmetatable({ x = 0.5 }, Point)) end
end)
local total = { x = 0 }
for step in steps do total = total + step end
assert(total.x == 50000)

for i = 1, 3000 do
  local chunk = assert(load(("local a = ... if a > 0 and a ~= 2 or a == 2 then return a + %d end"):format(i)))
  assert(load(string.dump(chunk))(i) == 2 * i)
  assert(select(2, pcall(error, { code = i })).code == i)
  assert(string.unpack("<i4", string.pack("<i4", -i)) == -i)
  assert(utf8.codepoint(utf8.char(i)) == i)
end
assert(not load("return 1 +"))
