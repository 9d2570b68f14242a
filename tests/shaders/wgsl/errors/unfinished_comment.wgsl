/* Block comments nest: /* so this one */ is still open. //! error has no end
