-- Gives each name to its row, unless another row has it. The arguments are pairs of the two.
for i = 1, #ARGV, 2 do redis.call('HSETNX', KEYS[3], ARGV[i], ARGV[i + 1]) end
return 1
