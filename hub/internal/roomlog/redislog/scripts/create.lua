if format then
  return 'exists'
end
replace()
return {}
