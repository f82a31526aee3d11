-- LÖVE sprites drawn to a window: the scene and the report of ../scene.rs.
-- One texture goes through a SpriteBatch. With several, LÖVE batches what it can by itself.

local SIZE, WARM_UP, DT = 8, 30, 1 / 60
local LIMIT_X, LIMIT_Y = 1280 - SIZE, 720 - SIZE

local function option(name, default)
  for index, argument in ipairs(arg) do
    if argument == name then return arg[index + 1] end
  end
  return default
end

local function texture(number)
  local pixels = love.image.newImageData(SIZE, SIZE)
  pixels:mapPixel(function(x, y)
    local radius = math.sqrt((x - 3.5) ^ 2 + (y - 3.5) ^ 2)
    local alpha = math.floor(math.min(math.max((4.2 - radius) * 110, 0), 255))
    return (255 - number % 4 * 70) / 255, (220 - math.floor(number / 4) * 60) / 255, (40 + number * 14) / 255, alpha / 255
  end)
  return love.graphics.newImage(pixels)
end

local function spawn(count, textures)
  local state, bunnies = 1, {}
  local function unit()
    state = (state * 1664525 + 1013904223) % 2 ^ 32
    return math.floor(state / 256) / 2 ^ 24
  end
  for index = 1, count do
    local x, y = unit() * LIMIT_X, unit() * LIMIT_Y
    local vx, vy = unit() * 400 - 200, unit() * 400 - 200
    bunnies[index] = { x = x, y = y, vx = vx, vy = vy, texture = textures[(index - 1) % #textures + 1] }
  end
  return bunnies
end

local function step(position, velocity, limit)
  local moved = position + velocity * DT
  if moved >= 0 and moved <= limit then return moved, velocity end
  return position, -velocity
end

local function by_y(a, b) return a.y < b.y end

function love.run()
  local scene, count = option("--scene", "bunnies"), tonumber(option("--sprites", 10000))
  local textures, times = {}, {}
  love.graphics.setDefaultFilter("nearest")
  for number = 1, scene == "mixed" and 16 or 1 do textures[number] = texture(number - 1) end
  local bunnies, batch = spawn(count, textures), love.graphics.newSpriteBatch(textures[1], count, "stream")
  print("device: " .. select(4, love.graphics.getRendererInfo()))

  for frame = 1, WARM_UP + tonumber(option("--frames", 100)) do
    local start = love.timer.getTime()
    love.event.pump()
    love.graphics.clear()
    for _, it in ipairs(bunnies) do
      it.x, it.vx = step(it.x, it.vx, LIMIT_X)
      it.y, it.vy = step(it.y, it.vy, LIMIT_Y)
    end
    if scene == "mixed" then
      table.sort(bunnies, by_y)
      for _, it in ipairs(bunnies) do love.graphics.draw(it.texture, it.x, it.y) end
    else
      batch:clear()
      for _, it in ipairs(bunnies) do batch:add(it.x, it.y) end
      love.graphics.draw(batch)
    end
    love.graphics.present()
    if frame > WARM_UP then times[#times + 1] = love.timer.getTime() - start end
  end

  table.sort(times)
  local report = '{"engine":"love","scene":"%s","sprites":%d,"frame_ms":%.3f,"cpu_ms":null}'
  print(report:format(scene, count, times[math.floor(#times / 2) + 1] * 1000))
  return function() return 0 end
end
